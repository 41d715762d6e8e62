stanc --use-opencl model.stan --o=model.hpp
grep -n -A1 -E 'to_matrix_cl|_lp[dm]f<' model.hpp
