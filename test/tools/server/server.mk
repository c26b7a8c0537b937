# Drives the language server with a real editor, and measures it on the workloads of `make bench`.
NVIM_PROGRAM ?= nvim
SERVER_WORKLOAD ?= $(BUILD)/workloads/cxx-O2-g.ll

editor: $(BUILD)/llvet
	$(call need,$(NVIM_PROGRAM))
	PATH="$(abspath $(BUILD)):$$PATH" $(NVIM_PROGRAM) --headless --clean -n -c 'luafile test/tools/server/neovim.lua' </dev/null

bench-server: $(BUILD)/llvet workloads
	python3 -B test/tools/server/bench.py $< $(SERVER_WORKLOAD)

.PHONY: editor bench-server
