/** Tests of all modules together: damaged input of every kind, and what closing gives back. */
package io.jvmmemory.hardening;
