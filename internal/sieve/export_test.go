package sieve

// NthPrime lets the tests deal cards at and beside the primes.
var NthPrime = nthPrime
