AM_CPPFLAGS = -I$(srcdir) -include config.h $(GLIB_CFLAGS) $(DEPS_CFLAGS) \
	-DPKGDATADIR='"$(pkgdatadir)"' -DPKGLIBEXECDIR='"$(pkglibexecdir)"'
# Fused multiply-adds would make a run's course depend on the processor.
AM_CFLAGS = -std=gnu11 -fPIC -fno-semantic-interposition -ffp-contract=off $(WARNINGS) \
	$(JUMP_FLAG) \
	-Wstrict-prototypes -Wmissing-prototypes
AM_CXXFLAGS = -std=c++17 -fno-exceptions $(WARNINGS)
LDADD = libevolver.a libredbreed-mars.a $(DEPS_LIBS) $(GLPK_LIBS) $(GLIB_LIBS) -lstdc++

bin_PROGRAMS =
pkglibexec_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = autogen.sh quickstart.sh debian results/champions
PHONY_TARGETS =
.PHONY: $(PHONY_TARGETS)

include mars/Makefile.inc
include evolver/Makefile.inc
include seeds/Makefile.inc
include tests/Makefile.inc
include docs/Makefile.inc

# Builds from the tarball, so that the package holds nothing that a release lacks.
deb: dist
	rm -rf deb && mkdir deb && tar -xzf $(distdir).tar.gz -C deb
	cd deb/$(distdir) && MAKEFLAGS= dpkg-buildpackage --build=binary --no-sign
	mv deb/redbreed_*.deb . && rm -rf deb
PHONY_TARGETS += deb
