package org.example.ledger;

/** The two columns of an {@link Account}. */
public enum Side {
    /** Money that came in. */
    DEBIT,
    /** Money that went out. */
    CREDIT
}
