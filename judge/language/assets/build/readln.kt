// What Kotlin's library has had since 1.6, for an older compiler. Every file imports this package.
@file:JvmName("JudgeReadln")
package kotlin.io

fun readlnOrNull(): String? = readLine()

fun readln(): String = readLine() ?: throw RuntimeException("the input has no more lines")
