# Installing and packaging, and the files that are written from the tables.
PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
# Each is what `describe` is asked for, and where it goes under share/.
DESCRIBED := man:man/man1/llvet.1 bash:bash-completion/completions/llvet \
             zsh:zsh/site-functions/_llvet fish:fish/vendor_completions.d/llvet.fish
ARCHIVE := llvet-$(VERSION)
PROGRAM = $(BUILD)/llvet

# For another platform, libraries.mk builds an MPFR that is thread-safe.
$(BUILD)/llvet $(BUILD)/llvet-dynamic: | $(if $(PLATFORM),,$(BUILD)/mpfr-checked)
$(BUILD)/mpfr-checked: tools/generate/mpfr_check.c
	@mkdir -p $(@D)
	$(call step,CHECK)
	$(LINK)
	$@

$(BUILD)/describe: $(BUILD)/tools/generate/describe.o $(SHARED_OBJECTS)
	$(call step,LINK)
	$(LINK)

docs: $(BUILD)/describe
	$< rules >docs/rules.md

install: $(PROGRAM) $(BUILD)/describe
	install -D -m 755 $< "$(ROOT)/bin/llvet"
	install -D -m 644 tools/package/copyright "$(ROOT)/share/doc/llvet/copyright"
	set -e; for item in $(DESCRIBED); do \
	    $(BUILD)/describe $${item%%:*} >$(BUILD)/described; \
	    install -D -m 644 $(BUILD)/described "$(ROOT)/share/$${item#*:}"; \
	done

uninstall:
	rm -f "$(ROOT)/bin/llvet" "$(ROOT)/share/doc/llvet/copyright"
	for item in $(DESCRIBED); do rm -f "$(ROOT)/share/$${item#*:}"; done

dist: $(GENERATED)
	tar -czf $(BUILD)/$(ARCHIVE).tar.gz --owner=0 --group=0 --sort=name --exclude=__pycache__ \
	    --transform='s|^.*/generated/|pregenerated/|;s|^|$(ARCHIVE)/|' \
	    Makefile README.md CHANGELOG.md .clang-format .clang-tidy lexer parser ir verify tools test docs $(GENERATED)

# A package uses the system's libraries, so that their updates and their notices reach it.
$(BUILD)/llvet-dynamic: override LDFLAGS := $(filter-out -static -fno-pie,$(LDFLAGS)) -Wl,-z,relro,-z,now
$(BUILD)/llvet-dynamic: $(OBJECTS)
	$(call step,LINK)
	$(LINK)

$(GUIDED)/llvet-dynamic: $(GUIDED)/llvet
	+$(make_guided) $@

# It holds the profile-guided program, unless PROGRAM is given.
deb: $(if $(filter command line,$(origin PROGRAM)),$(PROGRAM),$(GUIDED)/llvet-dynamic)
	$(call need,dpkg-shlibdeps)
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr PROGRAM=$<
	tools/package/deb.sh $(BUILD)/deb $(VERSION)

.PHONY: docs install uninstall dist deb
