# Installing and packaging, and the files that are written from the tables.
PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
# Each is what `describe` is asked for, and where it goes under share/.
DESCRIBED := man:man/man1/llvet.1 bash:bash-completion/completions/llvet \
             zsh:zsh/site-functions/_llvet fish:fish/vendor_completions.d/llvet.fish
ARCHIVE := llvet-$(VERSION)

$(BUILD)/describe: $(BUILD)/tools/generate/describe.o $(SHARED_OBJECTS)
	$(call step,LINK)
	$(LINK)

docs: $(BUILD)/describe
	$< rules >docs/rules.md

install: $(BUILD)/llvet $(BUILD)/describe
	install -D -m 755 $< "$(ROOT)/bin/llvet"
	set -e; for item in $(DESCRIBED); do \
	    $(BUILD)/describe $${item%%:*} >$(BUILD)/described; \
	    install -D -m 644 $(BUILD)/described "$(ROOT)/share/$${item#*:}"; \
	done

uninstall:
	rm -f "$(ROOT)/bin/llvet"
	for item in $(DESCRIBED); do rm -f "$(ROOT)/share/$${item#*:}"; done

dist: $(GENERATED)
	tar -czf $(BUILD)/$(ARCHIVE).tar.gz --owner=0 --group=0 --sort=name --exclude=__pycache__ \
	    --transform='s|^.*/generated/|pregenerated/|;s|^|$(ARCHIVE)/|' \
	    Makefile README.md .clang-format .clang-tidy lexer parser ir verify tools test docs $(GENERATED)

# The program is linked statically, so the package depends on nothing.
deb: $(BUILD)/llvet
	$(call need,dpkg-deb)
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr
	set -e; cd $(BUILD)/deb; \
	strip root/usr/bin/llvet; \
	gzip -9n root/usr/share/man/man1/llvet.1; \
	mv root/usr/share/zsh/site-functions root/usr/share/zsh/vendor-completions; \
	mkdir root/DEBIAN; \
	printf '%s\n' 'Package: llvet' 'Version: $(VERSION)' "Architecture: $$(dpkg --print-architecture)" \
	    'Maintainer: The llvet project' 'Section: devel' 'Priority: optional' \
	    'Description: parser, verifier and printer for textual LLVM IR' >root/DEBIAN/control; \
	dpkg-deb --root-owner-group --build root ..

.PHONY: docs install uninstall dist deb
