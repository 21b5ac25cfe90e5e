clang++ -O2 -gdwarf-4 -fno-unroll-loops lessons/ch03/transcripts/sales.cpp -o sales
valgrind --tool=cachegrind --cache-sim=no --branch-sim=yes \
  --cachegrind-out-file=sales.out ./sales 2>&1 \
  | grep -E 'Branches|Mispred' | cut -d' ' -f2-
cg_annotate --show=Bc,Bcm --show-percs=no sales.out \
  | sed -n '/^Bc/h; /void add_up/{x;p;x}; /void add_up/,/^ *\. *\. *}$/p'
clang++ -O2 -fno-unroll-loops -masm=intel -S -o - lessons/ch03/transcripts/sales.cpp \
  | sed -n '/^_Z6add_up/,/ret/p' | grep -E -A1 '^\s(cmp|test)' | expand
g++ -O2 -masm=intel -S -o - lessons/ch03/transcripts/sales.cpp \
  | sed -n '/^_Z6add_up/,/ret/p' | grep -E -A1 '^\s(cmp|test)' | expand
