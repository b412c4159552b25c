"""gmpy2's numbers. It ships no types, so they go by those of the built-in numbers that they behave like."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import partial

import gmpy2  # type: ignore[import-untyped, unused-ignore]

big: Callable[[int], int] = gmpy2.mpz
ratio: Callable[[int, int], Fraction] = gmpy2.mpq
# A float with an exponent so wide that no chance underflows. Takes the number and the bits of precision.
wide_float: Callable[[int | Fraction, int], float] = gmpy2.mpfr
comb: Callable[[int, int], int] = gmpy2.comb
gcd: Callable[..., int] = gmpy2.gcd
lcm: Callable[..., int] = gmpy2.lcm
is_prime: Callable[[int], bool] = gmpy2.is_prime
# Join numbers into one, the given number of bits apart, and split them again.
pack: Callable[[list[int], int], int] = gmpy2.pack
unpack: Callable[[int, int], list[int]] = gmpy2.unpack
# Inside this, long multiplications let other threads run, so the window stays alive.
sharing_interpreter: Callable[[], AbstractContextManager[object]] = partial(gmpy2.context, allow_release_gil=True)
