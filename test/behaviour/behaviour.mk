# Tests the claims of -Wall on real programs; see docs/valid-but-wrong.md. It needs clang-22, opt-22
# and csmith. What the compilers write is kept in $(BUILD)/behaviour.
TRAPPED_PROGRAMS ?= 500
PLANTED_PROGRAMS ?= 20

# rustc would try to join make's job server, and warn.
behaviour: $(BUILD)/llvet
	MAKEFLAGS= python3 -B test/behaviour/silence.py $< $(BUILD)/behaviour
	python3 -B test/behaviour/traps.py $< $(BUILD)/behaviour $(TRAPPED_PROGRAMS)
	python3 -B test/behaviour/plant.py $< $(BUILD)/behaviour $(PLANTED_PROGRAMS)

behaviour-quick:
	$(MAKE) behaviour TRAPPED_PROGRAMS=25 PLANTED_PROGRAMS=2

.PHONY: behaviour behaviour-quick
