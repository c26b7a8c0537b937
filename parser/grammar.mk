# Bison cannot include a file, so the grammar's %token lines are made from the lexer's table and put
# in front of it.
$(BUILD)/generated/grammar.c: lexer/tokens.def parser/grammar.y
	$(call need,bison)
	@mkdir -p $(@D)
	$(call step,BISON)
	{ sed -n -e 's/^CLASS(\([A-Z_]*\),.*/%token <token> \1/p' \
	         -e 's/^\(MARK\|KEYWORD\)(\([A-Z_]*\), \(".*"\))$$/%token <token> \2 \3/p' lexer/tokens.def; \
	  echo '#line 1 "parser/grammar.y"'; cat parser/grammar.y; } >$(@:.c=.y)
	bison -Wall --header=$(@:.c=.h) -o $@ $(@:.c=.y)
$(BUILD)/generated/grammar.h: $(BUILD)/generated/grammar.c ;
