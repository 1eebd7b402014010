"""All the figures in docs/benchmarks.md."""

from benchmarks import accuracy, speed, web

accuracy.main()
speed.main()
web.main()
