# Deep nesting and long chains, also on worker threads; huge numbers; and running out of memory.
nest() { python3 -c "print('@g = global ' + '[1 x ' * $1 + 'i8' + ']' * $1 + ' undef\n!n = !{!0} !0 = ' + '!{' * $1 + '}' * $1)"; }
nest 4096 | tee deep.ll >deep2.ll
llvet 0 roundtrip -j2 deep.ll deep2.ll
nest 100000 >deeper.ll
llvet 1 check --format=short deeper.ll; out_has '4096'; out_has '[limit]'

python3 -c "print('!n = !{!0}', *(f'!{i} = !{{!{i + 1}}}' for i in range(100000)), '!100000 = !{}', sep='\n')" >chain.ll
llvet 0 roundtrip chain.ll
llvet 0 roundtrip - <<<'!n = !{!4000000000} !4000000000 = !{} @a = global [99999999999 x i8] zeroinitializer @b = global i8388608 -1'

if ! grep -q __[at]san_init "$LLVET"; then # a sanitizer needs the address space
  seq -f '@g%.0f = global i8 1' 1000000 >large.ll
  (ulimit -v 50000; llvet 2 check large.ll); err_has 'memory'
fi
