package org.example.ledger;

import java.util.List;

/**
 * Money in one currency, and how it got there.
 *
 * <pre>{@code
 * Account cash = new Account("Cash");
 * cash.transfer(rent, 500_00);
 * }</pre>
 *
 * @since 1.0
 */
public class Account implements Comparable<Account> {
    /** The most entries that one account holds. */
    public static final int MAX_ENTRIES = 100_000;

    /**
     * Opens an empty account.
     *
     * @param name what statements call it
     */
    public Account(String name) {}

    /**
     * Moves money to another account.
     *
     * @param to the account to credit
     * @param cents the amount
     * @return the entry in this account
     * @throws IllegalArgumentException if {@code cents < 0}
     */
    public Entry transfer(Account to, long cents) { return null; }

    /**
     * Moves money to another account.
     *
     * @param to the account to credit
     * @param amount the amount in whole units
     * @deprecated Rounding loses cents. Use {@link #transfer(Account, long)}.
     */
    @Deprecated
    public void transfer(Account to, double amount) {}

    /**
     * Lists the entries, oldest first.
     *
     * @return a copy
     */
    public List<Entry> entries() { return List.of(); }

    /** Orders accounts by name. */
    @Override
    public int compareTo(Account other) { return 0; }

    /**
     * One movement of money.
     *
     * @param side whether it came or went
     * @param cents the amount
     */
    public record Entry(Side side, long cents) {}
}
