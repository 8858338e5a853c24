// Package part holds the classifiers that a detector is made of, and their learners.
// Each scores a [Pair] of analysed texts, can say what its score is due to, and can be
// saved. Give a learner to paraphrase.Train, and the result is a Detector.
//
// These learners are ready-made:
//
//	LinearLearner      a linear SVM on the features
//	CueLearner         the same, with a weight for each word that is aligned or not
//	FeatureLearner     any learner of rows, such as boosted trees, on the features
//	GaussianLearner    an SVM with a Gaussian kernel on the features
//	TreeLearner        an SVM with the softmax tree kernel of Filice and Moschitti (2016)
//	FragmentLearner    their classifier of ancillary text
//	LatentLearner      the TF-KLD classifier of Ji and Eisenstein (2013)
//	EntailmentLearner  a linear model of what an entailment model makes of the pair
//	AdaptLearner       a correction of any classifier for one domain
//	StackLearner       any of these, or yours, under a meta-classifier
//	BlendLearner       those of them that cross-validation favours
//
// A classifier of your own needs only the method Score(*Pair) float64. To be saved it
// needs a [Codec]; to be explained in detail it can be an [Explainer]; and to do work
// once for each text it can be a feature.Preparer.
package part
