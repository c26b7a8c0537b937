GENERATED_HEADERS += $(BUILD)/generated/intrinsic_ids.h $(BUILD)/generated/intrinsic_rows.h

$(BUILD)/generated/intrinsic_%.h: tools/generate/intrinsics.awk ir/intrinsics/intrinsics.tsv ir/intrinsics/extension.tsv
	@mkdir -p $(@D)
	$(call step,AWK)
	LC_ALL=C sort -s -k1,1 $(filter %.tsv,$^) | awk -v part=$* -f $< >$@
