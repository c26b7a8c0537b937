/* The columns of keys.def, for the converter and for the generator of the manual. */
#ifndef IR_TRANSFORM_CONVERT_TARGET_KEYS_H
#define IR_TRANSFORM_CONVERT_TARGET_KEYS_H

typedef enum {
    KEY_TRIPLE,         /* one part of the triple, which a version may follow */
    KEY_FUNCTION,       /* a string attribute that matters on definitions */
    KEY_APPLE_FUNCTION, /* the same, only for Apple's systems */
    KEY_INTERFACE,      /* a string attribute that matters on declarations and calls too */
    KEY_BUNDLE,
    KEY_FLAG,
    KEY_CONSTRUCTOR_FLAG, /* a flag that matters if the module has constructors or destructors */
    KEY_REGCALL_FLAG,     /* one that matters if the module uses x86_regcallcc */
    KEY_KCFI_FLAG,        /* one that matters if a pass may add a function that needs a KCFI type */
    KEY_GUARD_FLAG,       /* one that matters if it changes how Control Flow Guard checks a call */
    KEY_METADATA,
} KeyKind;

typedef enum { KEY_KEEP, KEY_RENAME, KEY_DROP, KEY_REFUSE } KeyAction;

/* Which functions cannot be compiled without a feature. */
typedef enum { USE_ALWAYS, USE_ATOMICS, USE_HALF_VECTORS, USE_BFLOAT, USE_COUNT } FeatureUse;

#endif
