/** Mail, out over SMTP and in over SMTP or IMAP. */
@NullMarked
package io.lanner.connectors.mail;

import org.jspecify.annotations.NullMarked;
