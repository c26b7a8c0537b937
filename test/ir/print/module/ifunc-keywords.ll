; An ifunc is read with the keywords of an alias, and printed without these.
@i = dllexport thread_local unnamed_addr ifunc void (), ptr @resolver

define ptr @resolver() {
  ret ptr null
}
