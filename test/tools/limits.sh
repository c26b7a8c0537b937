# Deep nesting and long chains, also on worker threads; huge numbers; and running out of memory.
nest() { python3 -c "print('@g = global ' + '[1 x ' * $1 + 'i8' + ']' * $1 + ' undef\n!n = !{!0} !0 = ' + '!{' * $1 + '}' * $1)"; }
nest 4096 | tee deep.ll >deep2.ll
llvet 0 roundtrip -j2 deep.ll deep2.ll
nest 100000 >deeper.ll
llvet 1 check --format=short deeper.ll; out_has '4096'; out_has '[limit]'

python3 -c "print('!n = !{!0}', *(f'!{i} = !{{!{i + 1}}}' for i in range(100000)), '!100000 = !{}', sep='\n')" >chain.ll
llvet 0 roundtrip chain.ll
llvet 0 roundtrip - <<<'!n = !{!4000000000} !4000000000 = !{} @a = global [99999999999 x i8] zeroinitializer @b = global i8388608 -1'

if [ -z "${TESTED_PLATFORM-}" ] && ! grep -q __[at]san_init "$LLVET"; then # an emulator or a sanitizer needs the address space
  seq -f '@g%.0f = global i8 1' 1000000 >large.ll
  (ulimit -v 50000; llvet 2 check large.ll); err_has 'memory'
  # What fits with one thread fits with the default number, although each thread reserves address space.
  head -n 100000 large.ll >fits.ll
  for limit in 100000 150000 200000 250000; do (ulimit -v $limit; llvet 0 print fits.ll); done
fi

# A short text that stands for a huge one is valid, but is not written out.
doubled() { python3 -c "print('%t0 = type i8', *(f'%t{i + 1} = type [1 x {{ %t{i}, %t{i} }}]' for i in range($1)), sep='\n')"; }
for user in '@g = external global %t60' '%s = type { %t60 } @g = external global %s' 'declare void @f(ptr elementtype(%t60))' \
  'define void @f(ptr %p) { %a = getelementptr %t60, ptr %p ret void }' '!n = !{!0} !0 = !{%t60 undef}' \
  '@g = global <4000000000 x ptr> splat (ptr @g)' \
  'define void @f(<2 x i8> %v) { %a = shufflevector <2 x i8> %v, <2 x i8> %v, <4000000000 x i32> splat (i32 1) ret void }'; do
  { doubled 60; echo "$user"; } >doubled.ll
  llvet 1 print --no-verify doubled.ll; err_has 'doubled.ll:62:'; err_has 'limit of 16777216 bytes [limit]'
done
doubled 60 >unused.ll
llvet 0 roundtrip unused.ll
{ doubled 17; echo '@a = external global %t17 @b = external global %t17'; } >streamed.ll
llvet 0 roundtrip streamed.ll

# Each of these took minutes while its cost was quadratic.
python3 -c "print('declare void @f()', *(f'#{i}' for i in range(50000)), *(f'attributes #{i} = {{ \"k{i}\" }}' for i in range(50000)))" >groups.ll
llvet 0 check groups.ll
python3 -c "print('define void @f(i32 %x) {', *(f'%v{i} = add i32 %x 1 /*' for i in range(100000)), sep='\n')" >comments.ll
llvet 1 check --format=short comments.ll; out_has 'comments.ll:2:20: error: this comment is never closed'

for name in '@"a\0b" = global i8 0' '%%"a\0b" = type {}' '$"a\0b" = comdat any' 'declare void @f(i8 %%"a\0b")'; do
  printf "$name" >name.ll
  llvet 1 check name.ll; out_has 'a name cannot hold a NUL byte'
done
