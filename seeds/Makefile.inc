# Blueprints and built-in hills go by whole folders, so a new file needs no entry here.
seed_files = cd $(srcdir)/seeds && find . -type f \( -name '*.red' -o -name '*.md' -o -name '*.task' -o -name '*.txt' \) | LC_ALL=C sort

install-seeds:
	($(seed_files)) | while read -r file; do \
		$(MKDIR_P) "$(DESTDIR)$(pkgdatadir)/$${file%/*}" && \
		$(INSTALL_DATA) "$(srcdir)/seeds/$$file" "$(DESTDIR)$(pkgdatadir)/$$file" || exit 1; \
	done

uninstall-seeds:
	($(seed_files)) | while read -r file; do \
		rm -f "$(DESTDIR)$(pkgdatadir)/$$file" || exit 1; \
	done

install-data-local: install-seeds
uninstall-local: uninstall-seeds
PHONY_TARGETS += install-seeds uninstall-seeds
EXTRA_DIST += seeds
