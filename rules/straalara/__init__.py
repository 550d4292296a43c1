"""Straalara, a World of Darkness variant (worldanvil.com/w/straalara-korsik)."""
