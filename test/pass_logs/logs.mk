# Asks a running LLVM for logs of its passes, and Graphviz to draw what `cfg` writes.
LOG_RELEASES ?= 22 23 24

logs: $(BUILD)/llvet
	python3 test/pass_logs/logs.py $< $(LOG_RELEASES)

.PHONY: logs
