/* Holds a bundle against its shape. */
#include "verify/calls/bundle_shape.h"

bool check_bundle_shape(Verifier *v, const Inst *call, const Bundle *bundle,
                        const BundleShape *shape) {
    Span operands = bundle->operands;
    uint32_t fitting = 0;
    while (fitting < operands.count && fitting < MOST_BUNDLE_OPERANDS && shape->tests[fitting] &&
           shape->tests[fitting](v, inst_operand(v->m, call, operands.first + fitting)))
        fitting++;
    if (fitting == operands.count && fitting >= shape->required)
        return true;
    Place place = fitting < operands.count
                      ? place_operand(inst_operand_loc(v->m, call, operands.first + fitting))
                      : place_token(bundle->loc);
    report_at(v, place, RULE_OPERAND_BUNDLE,
              "the bundle \"%s\" has the wrong operands, expected %s", shape->tag, shape->wanted);
    return false;
}
