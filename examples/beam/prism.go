package main

import (
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/options/jobopts"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners"
)

// startsPrism reports whether Beam's flags ask for a job server in this process.
func startsPrism() bool {
	return *jobopts.Endpoint == "" && slices.Contains([]string{"", "prism", "PrismRunner"}, *runners.Runner)
}

// checkIsolation returns an error unless loopback is the only network interface.
// Prism has no setting for its address, and takes jobs from whoever connects.
func checkIsolation() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	return onlyLoopback(interfaces)
}

func onlyLoopback(interfaces []net.Interface) error {
	up := false
	for _, i := range interfaces {
		if i.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("not starting Prism, which would listen on %s without authentication: use a network namespace that has only loopback", i.Name)
		}
		up = up || i.Flags&net.FlagUp != 0
	}
	if !up {
		return errors.New("not starting Prism, because loopback is down: run ip link set lo up")
	}
	return nil
}
