"""All the figures in docs/benchmarks.md."""

from benchmarks import accuracy, android, golden, modules, speed, web

accuracy.main()
speed.main()
web.main()
modules.main()
golden.main()
android.main()
