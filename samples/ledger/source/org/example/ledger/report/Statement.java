package org.example.ledger.report;

import org.example.ledger.Account;

/**
 * Renders an account for a reader.
 *
 * @param <T> the form of the result, such as text or a table
 */
public interface Statement<T> {
    /**
     * Renders all entries.
     *
     * @param account the account to render
     * @return the statement
     * @see Account#entries()
     */
    T render(Account account);
}
