# Makes a profile readable: drops template arguments, ABI tags, empty columns and nameless frames.
:again
s/<[^<>]*>//
t again
s/\[abi:cxx11\]//g
s/0x[0-9a-f]*;//g
/\[[.k]\] 0x/d
s/ *- *- *$//
/^ *$/d
