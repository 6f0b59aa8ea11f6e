# make amalgamation   the library as one C file and its header, in build/amalgamation

AMALGAMATION := $(BUILD)/amalgamation/cgdelta.c $(BUILD)/amalgamation/cgdelta.h

.PHONY: amalgamation

amalgamation: $(AMALGAMATION)

$(BUILD)/amalgamation/cgdelta.c: $(LIB_SOURCES) $(HEADERS) $(wildcard port/amalgamation/*)
	@mkdir -p $(@D)
	@LC_ALL=C awk -f port/amalgamation/amalgamate.awk $(LIB_SOURCES) >$@
	@echo $@

$(BUILD)/amalgamation/cgdelta.h: src/cgdelta.h
	@mkdir -p $(@D)
	@cp $< $@
