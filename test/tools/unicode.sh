# Carets and tables count the columns of a terminal: two for a wide character, none for an accent.
export LC_ALL=C
printf '@"漢e\xcc\x81" = global ptr @missing\n' >wide.ll
llvet 1 check wide.ll; out_has "$(cat wide.ll)"; out_has "| $(printf '%20s')^~~~~~~~"

# Controls, separators, unassigned code points, surrogates and overlong forms are escaped.
printf '@g = global ptr @missing ; \xc2\x9b \xe2\x80\xa8 \xef\xbf\xbf \xed\xa0\x80 \xc0\x80 \xf4\x90\x80\x80 \xe2\x80' >odd.ll
llvet 1 check odd.ll; out_has '\xC2\x9B \xE2\x80\xA8 \xEF\xBF\xBF \xED\xA0\x80 \xC0\x80 \xF4\x90\x80\x80 \xE2\x80'

# A long line is clipped between characters.
for pad in '' a aa aaa; do
  echo "@g = global ptr @missing ; $pad$(printf '😀%.0s' {1..60})" >long.ll
  llvet 1 check long.ll; out_has '😀...'
done
