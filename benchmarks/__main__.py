"""All the figures in docs/benchmarks.md."""

from benchmarks import accuracy, speed

accuracy.main()
speed.main()
