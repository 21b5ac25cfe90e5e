# Keep only the loop's instructions, with no flags, two and eight.
for n in 0 2 8; do g++ -O2 -fno-tree-vectorize -masm=intel -DFLAGS=$n \
  -S -o - lessons/ch03/transcripts/flags.cpp | sed -n '/^\.L3:/,/jne/p' > flags$n.s; done
for n in 0 2 8; do echo "$n flags"; llvm-mca -mcpu=znver3 -x86-asm-syntax=intel \
  -iterations=100 flags$n.s | grep -E '^(Instructions|Total Cycles|IPC)'; done
llvm-mca -mcpu=znver3 -x86-asm-syntax=intel -iterations=2 -timeline flags2.s \
  | grep -E '^\[[0-9]+,' | expand
# The figure ch03/mca-timeline draws these three.
llvm-mca -mcpu=znver3 -x86-asm-syntax=intel -iterations=6 -timeline flags0.s \
  | grep -E '^\[[0-9]+,'
llvm-mca -mcpu=znver3 -x86-asm-syntax=intel -iterations=6 -timeline flags2.s \
  | grep -E '^\[[0-9]+,'
llvm-mca -mcpu=znver3 -x86-asm-syntax=intel -iterations=6 -timeline flags8.s \
  | grep -E '^\[[0-9]+,'
