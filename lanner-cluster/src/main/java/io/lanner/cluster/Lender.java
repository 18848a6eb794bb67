package io.lanner.cluster;

import java.io.IOException;
import java.util.function.BooleanSupplier;

/** Whoever has a replica's store open, and can hold its files still for another replica to copy. */
interface Lender {
    /**
     * A store's files, held still.
     *
     * @param pin names the list of the files
     * @param end lets them go, and says whether they were held all along
     */
    record Loan(long pin, BooleanSupplier end) {}

    Loan lend() throws IOException;
}
