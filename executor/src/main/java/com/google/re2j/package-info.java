/** RE2/J's own package, in which one class of ours can see what the library does not publish. Shading moves it along. */
package com.google.re2j;
