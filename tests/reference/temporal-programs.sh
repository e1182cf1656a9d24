# Random programs with random formulas and property segments, under each fairness.
. tests/reference/lib/common
compare_temporal $((120 / ${THIN:-1})) 'valid lasso halted finite deadlock weak-helps strong-helps choice-helps'
