### The agent's skills.

skills-question =
    { $request ->
       *[create] Save the project skill "{ $name }", in { $folder }?
        [patch] Patch the project skill "{ $name }", in { $folder }?
        [edit] Rewrite the project skill "{ $name }", in { $folder }?
        [write-file] Write a file of the project skill "{ $name }", in { $folder }?
        [remove-file] Remove a file of the project skill "{ $name }", in { $folder }?
        [pin] Pin the project skill "{ $name }", in { $folder }?
        [unpin] Unpin the project skill "{ $name }", in { $folder }?
        [archive] Archive the project skill "{ $name }", in { $folder }?
        [restore] Restore the project skill "{ $name }", in { $folder }?
    }
# $since and $before are each a skills-share.
skills-regression = skill { $name }: { $since } uses went badly since its last patch, and { $before } before; `{ $rollback }` rolls it back
skills-share = { $bad } of { $all }
