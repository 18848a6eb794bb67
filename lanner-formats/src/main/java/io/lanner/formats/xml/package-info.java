/** Internal: the XML of .NET's XmlSerializer. */
@NullMarked
package io.lanner.formats.xml;

import org.jspecify.annotations.NullMarked;
