# The tests of the programs for other platforms, under Wine and qemu-user, and of the packages.
ifdef PLATFORM
PLATFORM_TESTS := $(patsubst %.c,$(BUILD)/%.o,test/platforms/no_scripts.c $(wildcard test/platforms/$(PLATFORM)/*.c))
$(TEST_OBJECTS) $(PLATFORM_TESTS): SYSTEM_FLAGS += -Itest/platforms/$(PLATFORM)
$(BUILD)/run-platform-tests$(EXE): $(filter-out %/command_line.o,$(TEST_OBJECTS)) $(PLATFORM_TESTS) $(SHARED_OBJECTS) \
                                   $(BUILD)/libraries/check.a
	$(call step,LINK)
	$(LINK)
platform-tests: $(BUILD)/run-platform-tests$(EXE) all
else
test-windows test-linux-arm64: test-%: $(BUILD)/llvet $(BUILD)/%/libraries/libraries.a
	+$(call libraries_for,$*) $(BUILD)/$*/libraries/check.a
	+$(call make_for,$*) platform-tests
	test/platforms/run $* $(BUILD) $(if $(CORPUS),'$(CORPUS)')
endif

test-wheel test-npm: test-%: %
	unshare --map-root-user --net test/platforms/install.sh $* $(BUILD)/packages

test-vsix: vsix
	$(call need,code-server)
	$(call need,chromium)
	test/platforms/vscode/run $(BUILD) $(SCREENSHOT)

.PHONY: platform-tests test-windows test-linux-arm64 test-wheel test-npm test-vsix
