/* Completion scripts for bash and zsh. Both ask `judge list --ids` for problems. */
#include "cli/command/docs.h"

#include "base/strlist.h"
#include "base/text/text.h"

#include <ctype.h>
#include <string.h>

enum value_kind { VALUE_FREE, VALUE_FILE, VALUE_DIR, VALUE_PROBLEM, VALUE_CHOICE };

static enum value_kind kind_of(const char *value)
{
    value += *value == '[';
    if (text_starts_with(value, "PROBLEM"))
        return VALUE_PROBLEM;
    if (strcmp(value, "DIR") == 0)
        return VALUE_DIR;
    if (strstr(value, "FILE") || strstr(value, "ARCHIVE"))
        return VALUE_FILE;
    if (strchr(value, '|') && islower((unsigned char)*value))
        return VALUE_CHOICE;
    return VALUE_FREE;
}

static char *choices_of(const char *value)
{
    AUTO_STRLIST struct strlist words = {0};
    strlist_split(&words, value, "[]|");
    return strlist_join(&words, " ");
}

static enum value_kind first_operand_kind(const struct command *command)
{
    if (command->operands && kind_of(command->operands) == VALUE_PROBLEM)
        return VALUE_PROBLEM;
    return VALUE_FILE;
}

/* Where this sets no words, bash falls back on file names. */
static void bash_value(FILE *out, const struct command_option *option)
{
    fprintf(out, "        --%s", option->name);
    if (option->letter)
        fprintf(out, "|-%c", option->letter);
    AUTO_FREE char *choices = choices_of(option->value);
    if (kind_of(option->value) == VALUE_CHOICE)
        fprintf(out, ") words='%s' ;;\n", choices);
    else if (kind_of(option->value) == VALUE_PROBLEM)
        fputs(") words=$(\"$1\" list --ids 2>/dev/null) ;;\n", out);
    else
        fputs(") ;;\n", out);
}

static void bash_command(FILE *out, const struct command *command)
{
    fprintf(out, "    %s)\n        case $3 in\n", *command->name ? command->name : "-*");
    EACH_OPTION (command)
        if (option->value)
            bash_value(out, option);
    fputs("        *) if [[ $2 == -* ]]; then words='--help", out);
    EACH_OPTION (command)
        fprintf(out, " --%s", option->name);
    fputs("'\n", out);
    if (first_operand_kind(command) == VALUE_PROBLEM)
        fputs("           elif ((COMP_CWORD == 2)); then words=$(\"$1\" list --ids 2>/dev/null)\n",
              out);
    fputs("           fi ;;\n        esac ;;\n", out);
}

static void bash_script(FILE *out, const struct command_set *set)
{
    fprintf(out, "_%s() {\n    local words= word\n    case ${COMP_WORDS[1]} in\n", set->name);
    EACH_COMMAND (set)
        bash_command(out, command);
    fputs("    completion) words='bash zsh' ;;\n    esac\n"
          "    if ((COMP_CWORD == 1)); then words+=' --help --version completion",
          out);
    EACH_COMMAND (set)
        fprintf(out, " %s", command->name);
    /* The words are filtered by a loop, since compgen -W would run a $(...) in a problem's id. */
    fprintf(out,
            "'; fi\n"
            "    COMPREPLY=()\n"
            "    while read -r -d ' ' word; do\n"
            "        if [[ $word && $word == \"$2\"* ]]; then COMPREPLY+=(\"$word\"); fi\n"
            "    done <<<\"${words//$'\\n'/ } \"\n"
            "}\ncomplete -o default -F _%s %s\n",
            set->name, set->name);
}

/* Text inside a single-quoted specification. */
static void zsh_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
    }
}

static void zsh_action(FILE *out, const struct command_set *set, enum value_kind kind,
                       const char *value)
{
    AUTO_FREE char *choices = choices_of(value);
    if (kind == VALUE_CHOICE)
        fprintf(out, "(%s)", choices);
    else if (kind == VALUE_PROBLEM)
        fprintf(out, "_%s_problems", set->name);
    else if (kind == VALUE_DIR)
        fputs("_files -/", out);
    else if (kind == VALUE_FILE)
        fputs("_files", out);
    else
        fputs(" ", out);
}

static void zsh_command(FILE *out, const struct command_set *set, const struct command *command)
{
    if (*command->name)
        fprintf(out, "    %s)\n        shift words; ((CURRENT--))\n", command->name);
    else
        fputs("    -*)\n", out);
    fputs("        _arguments '--help[show help]'", out);
    EACH_OPTION (command) {
        fputs(" \\\n            ", out);
        if (option->letter)
            fprintf(out, "{-%c,--%s}'[", option->letter, option->name);
        else
            fprintf(out, "'--%s[", option->name);
        zsh_text(out, option->help);
        fputc(']', out);
        if (option->value) {
            fputs(":value:", out);
            zsh_action(out, set, kind_of(option->value), option->value);
        }
        fputc('\'', out);
    }
    if (command->max_operands > 0) {
        fputs(" \\\n            '1:argument:", out);
        zsh_action(out, set, first_operand_kind(command), "");
        fputs("' '*:file:_files'", out);
    }
    fputs(" ;;\n", out);
}

static void zsh_script(FILE *out, const struct command_set *set)
{
    const char *name = set->name;
    fprintf(out,
            "#compdef %s\n\n"
            "_%s_problems() {\n    compadd -- ${(f)\"$($program list --ids 2>/dev/null)\"}\n"
            "    _files\n}\n\n"
            "_%s() {\n    local program=$words[1]\n    local -a subcommands=(\n",
            name, name, name);
    EACH_COMMAND (set) {
        if (*command->name) {
            fprintf(out, "        '%s:", command->name);
            zsh_text(out, command->summary);
            fputs("'\n", out);
        }
    }
    fputs("    )\n    if ((CURRENT == 2)) && [[ $words[2] != -* ]]; then\n"
          "        _describe command subcommands\n        return\n    fi\n    case $words[2] in\n",
          out);
    EACH_COMMAND (set)
        zsh_command(out, set, command);
    fprintf(out,
            "    completion) compadd bash zsh ;;\n    esac\n}\n\n"
            "if [[ $funcstack[1] == _%s ]]; then _%s \"$@\"; else compdef _%s %s; fi\n",
            name, name, name, name);
}

bool command_completion(FILE *out, const struct command_set *set, const char *shell)
{
    if (strcmp(shell, "bash") == 0)
        bash_script(out, set);
    else if (strcmp(shell, "zsh") == 0)
        zsh_script(out, set);
    else
        return false;
    return true;
}
