# Tests the claims of -Wall on real programs; see docs/valid-but-wrong.md. Downloaded sources, and what
# the compilers make of them, are kept in $(BUILD)/behaviour.
PLANTED_PROGRAMS ?= 20

# rustc would try to join make's job server, and warn.
behaviour: $(BUILD)/llvet
	MAKEFLAGS= python3 -B test/real_code/silence.py $< $(BUILD)/behaviour
	MAKEFLAGS= python3 -B test/real_code/real_code.py $< $(BUILD)/behaviour $(REAL_CODE_OPTIONS)
	python3 -B test/real_code/plant.py $< $(BUILD)/behaviour $(PLANTED_PROGRAMS)
	python3 -B test/real_code/plant_aliasing.py $< $(BUILD)/behaviour $(PLANTED_PROGRAMS)
	python3 -B test/real_code/plant_interfaces.py $< $(BUILD)/behaviour

behaviour-quick:
	$(MAKE) behaviour REAL_CODE_OPTIONS=--quick PLANTED_PROGRAMS=2

.PHONY: behaviour behaviour-quick
