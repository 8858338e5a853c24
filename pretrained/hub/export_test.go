package hub

import "time"

var ProxyFor = proxyFor

func init() { firstPause = time.Millisecond }
