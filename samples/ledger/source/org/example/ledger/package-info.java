/**
 * Double-entry bookkeeping. Open an {@link org.example.ledger.Account}, and move money with
 * {@link org.example.ledger.Account#transfer(Account, long)}.
 */
package org.example.ledger;
