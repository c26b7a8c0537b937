# `make guided` builds $(GUIDED)/llvet with GCC's profile-guided optimisation. It builds the program
# with counters, runs it on generated input, and builds it again. Code that the training does not
# reach is optimised as usual.
GUIDED := $(BUILD)/guided
# Makes any target from the trained objects.
make_guided = $(MAKE) -f Makefile BUILD=$(GUIDED) CFLAGS='$(CFLAGS) -fprofile-use -fprofile-partial-training -Wno-missing-profile'

guided: $(GUIDED)/llvet

# The counts fit only the sources that they were taken from.
$(GUIDED)/llvet: $(shell find ir lexer parser verify tools -type f ! -path 'tools/package/*' ! -name '*.pyc')
	$(call need,python3)
	rm -rf $(GUIDED)
	$(MAKE) -f Makefile BUILD=$(GUIDED) CFLAGS='$(CFLAGS) -fprofile-generate -fprofile-update=atomic' $@
	python3 tools/generate/training.py >$(GUIDED)/training.ll
	$@ check -j1 $(GUIDED)/training.ll
	$@ print -j2 $(GUIDED)/training.ll >/dev/null
	rm $@
	find $(GUIDED) -name '*.o' -delete
	+$(make_guided) $@

.PHONY: guided
