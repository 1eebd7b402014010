"""All the figures in docs/benchmarks.md."""

from benchmarks import accuracy, modules, speed, web

accuracy.main()
speed.main()
web.main()
modules.main()
