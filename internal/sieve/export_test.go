package sieve

// NthPrime lets the tests deal cards at and beside the primes.
var NthPrime = nthPrime

// MaxWork lets the tests run out of work at once.
var MaxWork = &maxWork
