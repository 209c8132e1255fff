"""Speed and memory targets, each measured beside its baseline. See docs/performance.md."""
