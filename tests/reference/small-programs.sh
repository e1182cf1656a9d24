# Random programs that mix the features of the language.
. tests/reference/lib/common
compare small $((150 / ${THIN:-1})) 20000 'valid violated assertion deadlock property misuse cover'
