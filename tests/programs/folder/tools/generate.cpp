#error This file is no part of the program.
