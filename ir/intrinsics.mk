GENERATED_HEADERS += $(BUILD)/generated/intrinsic_ids.h $(BUILD)/generated/intrinsic_rows.h

$(BUILD)/generated/intrinsic_%.h: tools/tables/intrinsics.awk ir/intrinsics.tsv ir/intrinsics_more.tsv
	@mkdir -p $(@D)
	LC_ALL=C sort $(filter %.tsv,$^) | awk -v part=$* -f $< >$@
