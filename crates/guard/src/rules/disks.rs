//! Disks, file systems, and the parts of a system that no backup of a project covers.

use shell::Command;
use trace::path;

use super::rule::{Rule, always, form};
use crate::losses::{Assessor, Losses};

pub(super) const ERASE: Rule = Rule {
    id: "disk-erase",
    forms: &[
        form("mkfs* mke2fs mkswap mkdosfs blkdiscard newfs*", "").unless("-n"),
        form("wipefs", "").with("-a --all -o --offset").unless("-n"),
        form("sgdisk", "").with("-Z -z -o -d --zap --zap-all --clear --delete"),
        form("sfdisk fdisk gdisk", "").unless("-l --list -d --dump -J --json -n"),
        form("parted", "mklabel|mktable|rm"),
        form("cryptsetup", "luksFormat|erase|luksErase"),
        form("nvme", "format|sanitize"),
        form("badblocks", "").with("-w"),
        form("mdadm", "").with("--zero-superblock --create"),
        form("pvcreate", "").with("-f --force"),
    ],
    stake: devices,
};

pub(super) const RULES: &[Rule] = &[
    ERASE,
    Rule {
        id: "volume-destroy",
        forms: &[
            form("lvremove vgremove pvremove lvreduce", "").unless("-t --test"),
            form("zfs zpool", "destroy|rollback|labelclear").unless("-n"),
            form("btrfs", "subvolume delete"),
            form("diskutil", "erase*|zeroDisk|secureErase|partitionDisk|reformat|deleteVolume|deleteContainer"),
            form("tmutil vssadmin", "delete"),
            form("format-volume clear-disk remove-partition clear-recyclebin", ""),
            form("format", "*:"),
        ],
        stake: always,
    },
    Rule {
        id: "system-permissions",
        forms: &[form("chown chmod chgrp", "").with("-R --recursive")],
        stake: system_folders,
    },
    Rule {
        id: "system-records",
        forms: &[
            form("crontab", "").unless("-l -e -T"),
            form("userdel deluser", "").with("-r --remove --remove-home"),
            form("gpg gpg2", "").with("--delete-secret-keys --delete-secret-key --delete-secret-and-public-key"),
            form("reg", "delete"),
        ],
        stake: unless_crontab_is_kept,
    },
];

pub(super) fn is_device(path: &str) -> bool {
    let names = ["sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "mapper/", "md", "dm-", "vg"];
    path.strip_prefix("/dev/").is_some_and(|device| names.iter().any(|name| device.starts_with(name)))
}

/// The same tools also make file systems in image files, where they erase nothing.
fn devices(command: &Command, _: &Assessor) -> Option<Losses> {
    let operands = command.operands();
    let devices = operands.iter().filter(|operand| operand.starts_with("/dev/") && !operand.starts_with("/dev/loop"));
    Losses {
        names: devices.map(|device| (*device).to_owned()).collect(),
        uncertain: operands.iter().any(|operand| operand.contains(path::UNKNOWN)),
        ..Losses::default()
    }
    .any()
}

fn system_folders(command: &Command, _: &Assessor) -> Option<Losses> {
    let is_system = |folder: &str| {
        trace::listed("/ ~ /usr /etc /var /bin /sbin /lib /boot /home /root /opt /usr/bin /usr/lib /var/lib", folder)
    };
    let folders = command.operands().into_iter().skip(1).map(|operand| command.resolve(operand.trim_end_matches('*')));
    Losses::of(folders.filter(|folder| is_system(folder)).collect()).any()
}

/// `(crontab -l; echo …) | crontab -` is how an entry is added, and keeps the others.
fn unless_crontab_is_kept(command: &Command, assessor: &Assessor) -> Option<Losses> {
    (!command.is("crontab") || command.has("-r") || !assessor.has_listed_crontab).then(Losses::default)
}
