//go:build (!amd64 && !arm64) || purego

package nnue

func assemblyKernels() []kernels { return nil }
