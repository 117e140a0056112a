/** Turns accounts into statements. */
package org.example.ledger.report;
