# make amalgamation   the library as one C file and its header, in build/amalgamation

AMALGAMATION := $(BUILD)/amalgamation/cgdelta.c $(BUILD)/amalgamation/cgdelta.h

.PHONY: amalgamation

amalgamation: $(AMALGAMATION)
	@echo $^

# located.c is the same code, with the line records that the stack bound needs.
$(BUILD)/amalgamation/cgdelta.c $(BUILD)/amalgamation/located.c: $(LIB_SOURCES) $(HEADERS) $(wildcard port/amalgamation/*)
	@mkdir -p $(@D)
	@LC_ALL=C awk -v with_lines=$(if $(filter %/located.c,$@),1,0) \
	    -f port/amalgamation/amalgamate.awk $(LIB_SOURCES) >$@

$(BUILD)/amalgamation/cgdelta.h: src/cgdelta.h
	@mkdir -p $(@D)
	@cp $< $@

# Both include the copy beside them, so it must not be stale.
$(BUILD)/amalgamation/cgdelta.c $(BUILD)/amalgamation/located.c: | $(BUILD)/amalgamation/cgdelta.h
