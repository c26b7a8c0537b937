# Files as people save them: harmless habits change nothing, and the others get one error that says why.
clean=$PROJECT/test/ir/print/instructions/control.ll
sed 's/^  /\t/; s/$/\r/' "$clean" | head -c -2 >windows.ll
printf ' ; \xff\xfe' >>windows.ll
llvet 0 print - <windows.ll; cmp .out "$clean"

refused() {
  printf "$1" >saved.ll
  llvet 1 check --format=short saved.ll; out_lines 1; out_has "$2"
}
refused "\xef\xbb\xbf$GOOD\n" 'byte-order mark'
refused '\xff\xfe@\0g\0' 'UTF-16'
refused 'BC\xc0\xde\x35\x14' 'bitcode'
refused '@g = \e[1mglobal\e[0m i8 1\n' 'colour'
refused '@g =\xc2\xa0global i8 1\n' 'space'
refused 'source_filename = \xe2\x80\x9ca\xe2\x80\x9d\n' 'quote'
refused "<<<<<<< ours\n$GOOD\n=======\n$WARNS\n>>>>>>> theirs\n" 'merge'
refused "*** IR Dump After SROA ***\n$GOOD\n" 'llvet passes'
# What comes before such a fault gets no warning that a whole file would not get.
refused '!0 = distinct !DISubprogram(name: "f")\n\xff\xfe@\0g\0' 'UTF-16'
printf "\xef\xbb\xbf$BAD\n" >both.ll
llvet 1 check --format=short both.ll; out_lines 2
