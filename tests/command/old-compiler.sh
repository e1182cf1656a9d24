# A check refuses a compiler whose hooks it does not know.
. tests/lib/common

echo 'int main(void) { return 0; }' >plain.c
compiler=${CBC_CC:-cc}
export CBC_CC="$compiler -undef -D__GNUC__=15"
refused 'a check needs GCC 16 or Clang 14, or a later one, and this is GCC 15' check plain.c
CBC_CC="$compiler -undef -D__GNUC__=4 -D__clang_major__=13"
refused 'and this is Clang 13; set CBC_CC' build --tableau plain.c -o plain
