/** Mail with no mail server: a public queue for each person. Start reading at {@code Mailbox} and {@code AddressBook}. */
@NullMarked
package io.lanner.examples.email;

import org.jspecify.annotations.NullMarked;
