$(BUILD)/generated/scanner.c: lexer/scanner.re
	$(call need,re2c)
	@mkdir -p $(@D)
	$(call step,RE2C)
	re2c -W --no-generation-date -o $@ $<
