# The tree keeps its layers.
(cd "$PROJECT" && python3 test/layers.py)

# The test itself sees a fault.
cp -r "$PROJECT"/{ir,lexer,parser,verify,tools} .
echo '#include "tools/load.h"' >>ir/module.c
echo 'Status run_check(const Inputs *inputs);' >>ir/support/memory.h
echo '#include "parser/reader.h"' >>parser/state.c
python3 "$PROJECT/test/layers.py" 2>faults && false
grep -q 'ir/module.c includes tools/load.h' faults
grep -q 'declares run_check' faults
grep -q 'in a circle' faults
